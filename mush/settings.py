"""Every setting. Each comes from the TOML file, the environment or a flag."""

from pathlib import Path
from typing import Literal

import attrs

from mush import plugins
from mush.datafile import DataError, between
from mush.modes import RuleSettings, leave_out

SHORTEST_SEGMENT, LONGEST_SEGMENT = 0.001, 3600
DIALECT = "dialect"  # A note of the world's, left by an import. It changes two defaults.


@attrs.frozen
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = attrs.field(default=4201, validator=between(0, 65535))
    web: bool = True
    web_port: int | None = attrs.field(default=None, validator=between(0, 65535))
    web_url: str = ""
    web_origins: str = ""
    web_proxies: str = ""
    db: str = "mush.db"
    bench: bool = False
    site_locks: bool = True
    tls_port: int | None = attrs.field(default=None, validator=between(0, 65535))
    tls_certificate: str = ""
    tls_key: str = ""
    proxy_protocol_from: str = ""
    keepalive_seconds: float = attrs.field(default=60.0, validator=between(0, 86_400))

    @property
    def hosts(self) -> list[str]:
        """The addresses in `host`. "::" takes in every other, IPv4 too."""
        listed = dict.fromkeys(each.strip("[]") for each in self.host.replace(",", " ").split())
        return ["::"] if "::" in listed else list(listed)


@attrs.frozen
class GameSettings:
    name: str = "Segment"
    url: str = ""
    registration: bool | Literal["open", "request", "closed"] = True
    guests: int | None = attrs.field(default=None, validator=between(0, 1000))
    folder: str = ""
    data_folder: str = ""
    plugin_folder: str = ""
    plugins_off: str = ""
    modes_off: str = ""
    community: bool | None = None  # Unset: on, except in an imported world.
    import_folder: str = "imports"
    export_folder: str = "exports"
    segment_seconds: float = attrs.field(
        default=2.0, validator=between(SHORTEST_SEGMENT, LONGEST_SEGMENT)
    )
    seed: int | None = None
    time_ratio: float = attrs.field(default=4.0, validator=between(0.001, 10_000_000))
    permanent_death: bool = False
    revive_segments: int = attrs.field(default=15, validator=between(1, 1_000_000))
    mock_reset_segments: int = attrs.field(default=5, validator=between(1, 1_000_000))
    room_reset_seconds: float = attrs.field(default=600.0, validator=between(0, 30 * 86_400))
    resume_wait_seconds: float = attrs.field(default=60.0, validator=between(0, 86_400))
    deadline_seconds: float = attrs.field(default=1800.0, validator=between(10, 30 * 86_400))
    mission_deadline_seconds: float = attrs.field(default=180.0, validator=between(10, 30 * 86_400))
    mission_idle_seconds: float = attrs.field(default=1800.0, validator=between(10, 30 * 86_400))
    missions_per_player: int = attrs.field(default=3, validator=between(1, 100))
    mission_reward_hours: float = attrs.field(default=20.0, validator=between(0, 1_000_000))
    fight_log_days: float = attrs.field(default=90.0, validator=between(0, 36_500))
    fight_log_count: int = attrs.field(default=20_000, validator=between(0, 1_000_000_000))


@attrs.frozen
class LimitSettings:
    line_bytes: int = attrs.field(default=65_536, validator=between(256, 1_000_000))
    backlog_bytes: int = attrs.field(default=1_000_000, validator=between(65_536, 1_000_000_000))
    connections: int = attrs.field(default=5000, validator=between(1, 1_000_000))
    connections_per_address: int = attrs.field(default=30, validator=between(0, 1_000_000))
    command_burst: int = attrs.field(default=200, validator=between(1, 1_000_000))
    commands_per_second: float = attrs.field(default=50.0, validator=between(0.1, 1_000_000))
    login_seconds: float = attrs.field(default=300.0, validator=between(1, 86_400))
    failed_logins: int = attrs.field(default=5, validator=between(1, 1_000_000))
    lockout_seconds: float = attrs.field(default=60.0, validator=between(0, 86_400))
    creations_per_hour: int = attrs.field(default=30, validator=between(1, 1_000_000))
    shortest_password: int = attrs.field(default=5, validator=between(1, 100))


@attrs.frozen
class SoftcodeSettings:
    dialect: Literal["penn", "mux"] | None = None  # Unset: an imported world's own, or else penn.
    speech: Literal["typed", "evaluated"] | None = None  # Unset: evaluated in an imported world.
    cpu_ms: int = attrs.field(default=1000, validator=between(5, 60_000))
    wizard_cpu_ms: int = attrs.field(default=10_000, validator=between(5, 60_000))
    cpu_share: float = attrs.field(default=0.25, validator=between(0.01, 1))
    invocations: int = attrs.field(default=25_000, validator=between(100, 10_000_000))
    queue_entries: int = attrs.field(default=100, validator=between(1, 1_000_000))
    wizard_queue_entries: int = attrs.field(default=10_000, validator=between(1, 1_000_000))
    null_eq_zero: bool = False
    tiny_booleans: bool = False
    tiny_math: bool = False
    tiny_trim_fun: bool = False


@attrs.frozen
class BuildingSettings:
    quota: int = attrs.field(default=20, validator=between(0, 1_000_000))
    master_room: int | None = None
    zone_control: bool = True
    map_tiles: int = attrs.field(default=4096, validator=between(0, 262_144))
    attributes: int = attrs.field(default=2048, validator=between(10, 1_000_000))
    attribute_characters: int = attrs.field(default=500_000, validator=between(10_000, 10**8))


@attrs.frozen
class CharacterSettings:
    budget: int = attrs.field(default=75, validator=between(0, 10_000))
    approval: bool = False
    background_required: bool = False
    minutes_per_point: float = attrs.field(default=60.0, validator=between(0.01, 1_000_000))
    seconds_per_line: float = attrs.field(default=180.0, validator=between(1, 3600))
    daily_cap: int = attrs.field(default=2, validator=between(0, 10_000))
    weekly_cap: int = attrs.field(default=5, validator=between(0, 100_000))
    lifetime_cap: int | None = attrs.field(default=None, validator=between(0, 1_000_000))


@attrs.frozen
class BackupSettings:
    folder: str = ""
    interval_minutes: float = attrs.field(default=60.0, validator=between(0, 1_000_000))
    keep: int = attrs.field(default=12, validator=between(1, 100_000))
    keep_days: int = attrs.field(default=7, validator=between(0, 100_000))


@attrs.frozen
class LogSettings:
    file: str = ""
    level: Literal["debug", "info", "warning", "error"] = "info"
    max_bytes: int = attrs.field(default=10_000_000, validator=between(1000, 10**12))
    keep: int = attrs.field(default=5, validator=between(1, 1000))


@attrs.frozen
class MetricsSettings:
    port: int | None = attrs.field(default=None, validator=between(0, 65535))
    host: str = "127.0.0.1"


@attrs.frozen
class Settings(RuleSettings):
    server: ServerSettings = attrs.Factory(ServerSettings)
    game: GameSettings = attrs.Factory(GameSettings)
    characters: CharacterSettings = attrs.Factory(CharacterSettings)
    limits: LimitSettings = attrs.Factory(LimitSettings)
    softcode: SoftcodeSettings = attrs.Factory(SoftcodeSettings)
    building: BuildingSettings = attrs.Factory(BuildingSettings)
    log: LogSettings = attrs.Factory(LogSettings)
    metrics: MetricsSettings = attrs.Factory(MetricsSettings)
    backups: BackupSettings = attrs.Factory(BackupSettings)


def load_plugins(settings: Settings) -> None:
    plugins.load(settings.game.plugin_folder, settings.game.plugins_off)
    leave_out(settings.game.modes_off)
    if "missions" in plugins.features_off(community=True):
        leave_out("magnum, board")  # They are played only in missions.


def data_folder(settings: Settings) -> Path | None:
    if not settings.game.data_folder:
        return None
    folder = Path(settings.game.data_folder)
    if not folder.is_dir():
        raise DataError(f"game.data_folder: there is no folder {folder}")
    return folder
