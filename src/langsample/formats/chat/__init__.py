"""CHAT, the format of CLAN and TalkBank."""
