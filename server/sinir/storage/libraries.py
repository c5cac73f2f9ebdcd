"""Which browsers are one person's.

A project stays its first browser's for good, so that nothing which has it open needs to be told when another browser
joins. The browsers of one library may each act for the others.
"""

from collections.abc import Collection

from sqlalchemy import Connection, Engine, delete, insert, select, update

from sinir.storage.models import StoredKey, StoredProject
from sinir.storage.store import NotFoundError, digest, new_token


class Libraries:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def owners(self, browser: str) -> list[str]:
        """The browser, and then the others of its library."""
        library = select(StoredKey.library).filter_by(digest=browser).scalar_subquery()
        others = select(StoredKey.digest).filter_by(library=library, recovers=False).where(StoredKey.digest != browser)
        with self._engine.connect() as database:
            return [browser, *database.scalars(others)]

    def owner_of(self, project_id: str, browser: str) -> str:
        """The browser itself, unless another of its library has that project."""
        if len(owners := self.owners(browser)) == 1:
            return browser
        query = select(StoredProject.owner).filter_by(id=project_id).where(StoredProject.owner.in_(owners))
        with self._engine.connect() as database:
            return database.scalar(query) or browser

    def new_recovery_key(self, browser: str) -> str:
        """It takes the place of the library's earlier ones."""
        key = new_token()
        with self._engine.begin() as database:
            library = _library(database, browser)
            database.execute(delete(StoredKey).filter_by(library=library, recovers=True))
            database.execute(insert(StoredKey), {"digest": _recovery_digest(key), "library": library, "recovers": True})
        return key

    def join(self, browser: str, recovery_key: str) -> None:
        """Makes one library of the browser's and the key's."""
        with self._engine.begin() as database:
            library = database.scalar(select(StoredKey.library).filter_by(digest=_recovery_digest(recovery_key)))
            if library is None:
                raise NotFoundError(
                    "This server has no such recovery key. It may be mistyped, or a newer one was made."
                )
            database.execute(update(StoredKey).filter_by(library=_library(database, browser)).values(library=library))

    def purge(self, project_id: str, owners: Collection[str]) -> None:
        """Removes a deleted project for good."""
        removal = delete(StoredProject).filter_by(id=project_id, deleted=True).where(StoredProject.owner.in_(owners))
        with self._engine.begin() as database:
            if not database.execute(removal).rowcount:
                raise NotFoundError("This browser has no such network among its deleted ones.")


def _library(database: Connection, browser: str) -> str:
    library: str | None = database.scalar(select(StoredKey.library).filter_by(digest=browser))
    if library is None:
        library = new_token()
        database.execute(insert(StoredKey), {"digest": browser, "library": library, "recovers": False})
    return library


def _recovery_digest(key: str) -> str:
    """Unlike a cookie's, so that neither kind of key passes for the other."""
    return digest(f"recovery {key}")
