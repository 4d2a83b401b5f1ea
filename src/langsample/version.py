"""The version of langsample."""

VERSION = "0.1.0"
