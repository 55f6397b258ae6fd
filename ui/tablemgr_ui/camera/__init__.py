"""The camera at this station: its process, its set-up, and its trial."""
