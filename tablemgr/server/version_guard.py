"""Cuts off a station that was already connected when the server was upgraded.

A station checks the server's version as it connects and as it sends. One with nothing to send would go on
receiving entries that it cannot read, so a trigger refuses its heartbeat, and it then has to connect again.
"""

from tablemgr.journal.postgres import Server
from tablemgr.store import derived

_SETTING = "tablemgr.version"
_FUNCTION = f"""CREATE OR REPLACE FUNCTION refuse_other_version() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF current_setting('{_SETTING}', true) IS DISTINCT FROM
            (SELECT value FROM facts WHERE name = 'derived')
        THEN RAISE EXCEPTION 'it has been upgraded, so update tablemgr on this computer';
        END IF;
        RETURN NEW;
    END $$"""
_EXISTS = "SELECT 1 FROM pg_trigger WHERE tgrelid = 'stations'::regclass AND tgname = 'stations_of_version'"
_TRIGGER = """CREATE TRIGGER stations_of_version BEFORE UPDATE OF signed_in ON stations
    FOR EACH ROW EXECUTE FUNCTION refuse_other_version()"""


def install(server: Server) -> None:
    """Call it as the owner, in a transaction."""
    server.driver.execute(_FUNCTION)
    if not server.driver.execute(_EXISTS).fetchone():
        server.driver.execute(_TRIGGER)


def state_version(server: Server) -> None:
    """Tells the trigger this station's version, for as long as the connection lasts."""
    with server.snapshot():
        server.driver.execute("SELECT set_config(%s, %s, false)", [_SETTING, str(derived.VERSION)])
