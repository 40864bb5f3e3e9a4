"""The spreadsheets that staff read, fill in and upload."""
