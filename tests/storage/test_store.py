from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import event, select, text

from sinir.cli.main import main
from sinir.common.problems import SinirError
from sinir.live.studio import Studio
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.storage.backup import back_up
from sinir.storage.database import migrate, sqlite_file
from sinir.storage.models import REVISION, Base
from sinir.storage.shares import Link, Shares
from sinir.storage.store import ConflictError, NotFoundError, Store

XOR = EXAMPLES["xor"].project()


@pytest.fixture
def store(tmp_path, database_url):
    store = Store(tmp_path / "data", database_url)
    yield store
    store.engine.dispose()


@pytest.fixture
def sinir(tmp_path, database_url, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, url=database_url, folder="data"):
        return CliRunner().invoke(main, [*line.split(), "--data-dir", folder], env={"SINIR_DATABASE_URL": url})

    return run


def test_the_migrations_give_the_tables_and_the_revision_that_a_new_database_gets(store):
    with store.engine.begin() as connection:
        Base.metadata.drop_all(connection)
        connection.execute(text("DELETE FROM alembic_version"))
    migrate(store.engine)
    with store.engine.connect() as connection:
        migrated = MigrationContext.configure(connection)
        assert (compare_metadata(migrated, Base.metadata), migrated.get_current_revision()) == ([], REVISION)


def test_a_database_from_a_newer_version_is_refused(store):
    with store.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = 'later'"))
    with pytest.raises(SinirError, match="newer Sinir"):
        migrate(store.engine)


def test_of_many_saves_over_one_version_exactly_one_is_made(store):
    def save(title):
        try:
            return store.save("id", "me", replace(XOR, title=title), 1, stamp) and title
        except ConflictError:
            return None

    stamp = store.save("id", "me", XOR, 0)
    with ThreadPoolExecutor(6) as pool:
        assert [*filter(None, pool.map(save, "abcdef"))] == [store.open("id", "me").project.title]
    saved_at = datetime.fromisoformat(store.projects_of("me")[0]["saved_at"])
    assert abs(saved_at - datetime.now(UTC)).total_seconds() < 3000  # The tests' PostgreSQL is nine hours off.


def test_a_live_server_is_backed_up_restored_and_exported(store, sinir, tmp_path):
    odd = replace(XOR, title="../a\0b")
    store.save("old", "me", odd, 0)
    Shares(store.engine).add(link := Link("XOR", "me", False), to_bytes(XOR))
    shares, regretted, live = Shares(store.engine), Link("Rows", "me", True), Link("Live", "me", True, presents="old")
    shares.add(regretted, to_bytes(XOR))
    shares.add(live, None)
    listed = store.projects_of("me")
    with closing(Studio(store)) as studio:
        session = studio.session("old", "me")
        assert "1 project to" in sinir("backup b.db").output
        assert "exists already" in sinir("backup b.db").output
        session.edit(0, [{"do": "describe", "title": "Later"}])
        studio.save_now(session)
        store.save("new", "you", XOR, 0)
        shares.revoke(regretted.id, "", ["me"])

        (tmp_path / "cut.db").write_bytes((tmp_path / "b.db").read_bytes()[:9000])
        (tmp_path / "empty.db").touch()
        for name in ("cut.db", "empty.db"):
            assert "Sinir backup" in sinir(f"restore {name}").output and store.open("new", "you")
        assert sinir("restore b.db").exit_code == 0
        assert store.projects_of("me") == listed and Shares(store.engine).file(link.id)
        assert {each.title: each.with_rows for each in shares.links_of(["me"])} == {"XOR": False, "Live": False}
        assert studio.session("old", "me").state.project.title == odd.title
        with pytest.raises(NotFoundError):
            store.open("new", "you")

    (before,) = (tmp_path / "data").glob("before-restore-*")
    assert "2 projects" in sinir(f"restore {before}", url=None, folder="elsewhere").output
    assert "2 projects" in sinir("export-all later", url=None, folder="elsewhere").output
    assert {from_bytes(file.read_bytes()).title for file in tmp_path.glob("later/*/*.sinir.json")} == {"Later", "XOR"}
    sinir("export-all files")
    assert [file.read_bytes() for file in tmp_path.glob("files/*/*")] == [to_bytes(odd)]


def test_a_backup_is_of_one_moment(store, tmp_path):
    def write_meanwhile(_, __, statement, *___):
        if statement.startswith("SELECT") and not written:
            written.append(True)
            store.save("id", "me", XOR, 0)
            Shares(store.engine).add(Link("XOR", "me", False), b"")

    written = []
    event.listen(store.engine, "after_cursor_execute", write_meanwhile)
    back_up(store.engine, tmp_path / "b.db")
    with sqlite_file(tmp_path / "b.db").connect() as backup:
        assert written and not any(backup.execute(select(table)).all() for table in Base.metadata.sorted_tables)


@pytest.mark.parametrize("database_url", [None])
def test_a_wrong_place_is_named(sinir):
    assert "no database in data" in sinir("backup b.db").output
    assert "must look like" in sinir("backup b.db", url="mysql://localhost/x").output
