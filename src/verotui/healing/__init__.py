"""What an element was like, and finding it again on a page that has changed. Pure."""
