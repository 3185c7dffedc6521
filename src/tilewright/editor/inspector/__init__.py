"""The form that shows declared values, and the things that it can show."""
