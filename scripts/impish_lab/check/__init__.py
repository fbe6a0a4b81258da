"""./lab check: holds students' Python chases to the crate's exact odds."""
