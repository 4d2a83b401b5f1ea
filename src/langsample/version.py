"""The version of langsample."""

VERSION = "0.2.0"
