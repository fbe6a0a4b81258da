"""./lab export: notebooks as web pages that need no network."""
