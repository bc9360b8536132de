"""What the bot counts about itself."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    """Prometheus metrics, and the last successful contacts."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.updates = Counter(
            "caicai_updates", "Updates, by what became of them", ["outcome"], registry=registry
        )
        self.seconds = Histogram(
            "caicai_update_seconds", "Time to handle an update", registry=registry
        )
        self.inbox = Gauge(
            "caicai_inbox_updates", "Updates in the inbox", ["state"], registry=registry
        )
        self.failed_write = Gauge(
            "caicai_last_failed_write_seconds",
            "Unix time of the last write that the database did not take",
            registry=registry,
        )
        self._contact = Gauge(
            "caicai_last_contact_seconds",
            "Unix time of the last success",
            ["peer"],
            registry=registry,
        )
        self.last_contact = {"telegram": 0.0, "database": 0.0}

    def reached(self, peer: str) -> None:
        """Note a successful contact with `telegram` or the `database`."""
        self.last_contact[peer] = time.time()
        self._contact.labels(peer).set_to_current_time()
