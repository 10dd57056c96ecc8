"""Writing a problem in a form: its fields, drafts, the live preview, and saving."""
