"""Small things that the store remembers for an owner, such as each tool's last position.

They are conveniences, so a store that cannot be used only forgets them.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from engine.storage.store import Store, StoreError

T = TypeVar("T")

# Together these hold all visitors' memories to 80 MB.
MOST_MEMORIES = 5_000
LARGEST_MEMORY = 16_000


@dataclass(frozen=True)
class Memory:
    store: Store
    owner: str

    def recall(self, topic: str, kind: type[T]) -> T | None:
        with suppress(StoreError, msgspec.DecodeError), self.store.reading() as database:
            query = "SELECT content FROM memory WHERE owner = ? AND topic = ?"
            if row := database.execute(query, (self.owner, topic)).fetchone():
                return msgspec.json.decode(row[0], type=kind)
        return None

    def remember(self, topic: str, value: object) -> None:
        """Keep plain data or a dataclass of it. The memories written longest ago make room."""
        content = msgspec.json.encode(value)
        if len(content) > LARGEST_MEMORY:
            return
        with suppress(StoreError), self.store.writing() as database:
            database.execute(
                "INSERT OR REPLACE INTO memory VALUES (?, ?, ?)", (self.owner, topic, content)
            )
            database.execute(
                "DELETE FROM memory WHERE rowid <= "
                "(SELECT rowid FROM memory ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
                (MOST_MEMORIES,),
            )
