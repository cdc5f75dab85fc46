"""What a user can set: environment variables, and the stored configuration."""
