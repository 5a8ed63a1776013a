"""The service's settings, from QUIZMARK_* environment variables."""

import base64
import binascii
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from worker.errors import QuizmarkError

SHORTEST_KEY = 24
_HINTS = {
    "moodle_url": "Moodle's address, exactly as its wwwroot, such as https://moodle.example.edu",
    "moodle_token": "the token that the plugin's setup shows",
    "webhook_secret": "the secret that the plugin's setup shows: 24 or more bytes, in base64",
    "database_url": "postgresql://USER:PASSWORD@HOST/DATABASE, or leave it unset for SQLite",
    "broker_url": "redis://HOST:6379/0, or leave it unset to run the worker inside the server",
    "sweep_seconds": "a number of seconds above 0",
    "lease_seconds": "a number of seconds, 1 or more",
    "moodle_calls": "how many calls to Moodle may run at once, 1 or more",
    "keep_days": "a number of days, 1 or more, or leave it unset to keep what Moodle keeps",
}


class MoodleSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="QUIZMARK_", env_ignore_empty=True, str_strip_whitespace=True
    )

    moodle_url: str
    moodle_token: SecretStr

    @field_validator("moodle_url")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError
        return url.rstrip("/")

    def is_site(self, url: str) -> bool:
        return url.rstrip("/").lower() == self.moodle_url.lower()


class Settings(MoodleSettings):
    webhook_secret: SecretStr
    data_dir: Path = user_data_path("quizmark")
    database_url: SecretStr | None = None
    broker_url: SecretStr | None = None
    model: str = "bilstm"
    sweep_seconds: float = Field(300, gt=0)
    lease_seconds: float = Field(30, ge=1)
    moodle_calls: int = Field(4, ge=1)
    keep_days: float | None = Field(None, ge=1)

    @property
    def signing_key(self) -> bytes:
        return signing_key(self.webhook_secret.get_secret_value())

    @field_validator("webhook_secret")
    @classmethod
    def _holds_key(cls, secret: SecretStr) -> SecretStr:
        if len(signing_key(secret.get_secret_value())) < SHORTEST_KEY:
            raise ValueError
        return secret

    @field_validator("database_url")
    @classmethod
    def _is_known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql", "sqlite:")):
            raise ValueError
        return url

    @field_validator("broker_url")
    @classmethod
    def _is_redis(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith("redis"):
            raise ValueError
        return url


Loaded = TypeVar("Loaded", bound=MoodleSettings)


def signing_key(secret: str) -> bytes:
    encoded = secret.strip().removeprefix("whsec_").rstrip("=")
    try:
        return base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except binascii.Error:
        return b""


def load_settings(kind: type[Loaded]) -> Loaded:
    try:
        return kind()
    except ValidationError as invalid:
        names = [str(error["loc"][0]) for error in invalid.errors()]
        fixes = [f"Set QUIZMARK_{name.upper()} to {_HINTS[name]}." for name in names]
        # Not chained: pydantic's own message would show the values.
        raise QuizmarkError("\n".join(fixes)) from None
