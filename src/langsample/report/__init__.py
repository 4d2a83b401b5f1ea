"""Results for people and programs: terminal, HTML, Word, sheets and JSON."""
