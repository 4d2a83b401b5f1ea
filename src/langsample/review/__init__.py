"""What a person can do to a coded transcript. Each edit returns a new one."""
