"""Single values that describe the store."""

from sqlalchemy import select

from storage.repository import Repository
from storage.schema import facts


class Facts(Repository):
    """Values by name."""

    async def get(self, name: str) -> str | None:
        """A value, if it was ever set."""
        value: str | None = await self._value(select(facts.c.value).where(facts.c.name == name))
        return value

    async def set(self, name: str, value: str) -> None:
        """Set a value."""
        await self._put(facts, name=name, value=value)
