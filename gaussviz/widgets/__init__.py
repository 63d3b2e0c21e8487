"""Controls shared by every panel, and the Session that connects them to the Store."""
