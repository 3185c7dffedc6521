"""The editor: a Qt face on `project.editing` and `timeline`. Only `tilewright edit` imports it."""
