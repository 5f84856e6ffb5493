"""Long work: waiting for it, showing how it goes, and spreading it over an executor."""
