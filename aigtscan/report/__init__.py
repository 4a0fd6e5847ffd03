"""Results as a table for people, or as JSON, JSON Lines or CSV for programs."""
