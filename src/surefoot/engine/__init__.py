"""Which process advances which run: leases, takeover, the shared queue and schedules."""
