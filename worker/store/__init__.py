"""The SQL ledger: the record of every mark, and of the work still owed."""
