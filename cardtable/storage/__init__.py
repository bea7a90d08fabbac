"""What lasts: the database, the settings, and files of records."""
