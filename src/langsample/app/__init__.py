"""The browser front door: a local server, and a page that only shows what Python works out."""
