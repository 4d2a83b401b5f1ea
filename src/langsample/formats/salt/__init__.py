"""The SALT transcript format."""
