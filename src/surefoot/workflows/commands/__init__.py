"""The commands for resources, tasks and stores."""
