"""Settings, from the environment or `.env`. See docs/operating.md."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Self
from urllib.parse import urlsplit

from platformdirs import user_config_path, user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import FatalError

_TOKEN: Final = re.compile(r"\d+:[\w-]+", re.ASCII)
_MIN_SECRET: Final = 16
_PROXY_SCHEMES: Final = {
    "": "http",
    "http": "http",
    "https": "https",
    "socks4": "socks4",
    "socks": "socks5",  # As GNOME's settings write it.
    "socks5": "socks5",
    "socks5h": "socks5",  # Names are resolved by the proxy either way.
}


def _data_dir() -> Path:
    # On macOS and Windows the data and config folders are one, and the key must stay outside.
    return user_data_path("caicai", appauthor=False) / "data"


def proxy_url(address: str) -> str:
    """A proxy's address, as curl takes it, under a scheme that the HTTP client knows."""
    scheme, _, rest = address.strip().rpartition("://")
    with suppress(KeyError, ValueError):
        url = urlsplit(f"{_PROXY_SCHEMES[scheme.lower()]}://{rest}")
        if url.hostname and (url.port or url.scheme.startswith("http")):
            return f"{url.scheme}://{url.netloc}"
    raise ValueError("it should look like host:port, http://host:port or socks5://host:port")


class Settings(BaseSettings):
    """Each field is read from `CAICAI_` plus its name, unless it names its own variable."""

    model_config = SettingsConfigDict(
        env_prefix="CAICAI_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="TELEGRAM_BOT_TOKEN")
    api_url: HttpUrl = Field(
        default=HttpUrl("https://api.telegram.org"), validation_alias="TELEGRAM_API_URL"
    )
    admin_ids: Annotated[frozenset[int], NoDecode] = frozenset()
    data_dir: Path = Field(default_factory=_data_dir)
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = None
    retrain_interval: float = Field(default=600, gt=0, allow_inf_nan=False)
    gender_model: Path | None = None
    sentiment_model: Path | None = None
    gender_check_file: Path | None = None
    sentiment_check_file: Path | None = None
    encoder: str = "on"
    rate_limit: int = Field(default=30, ge=0)
    proxy: SecretStr | None = None
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr | None = None
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8080, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    health_port: int = Field(default=9464, ge=0, le=65535)

    @field_validator("token")
    @classmethod
    def _looks_like_a_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not _TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError("it should look like 123456:ABC-def, as @BotFather gives it")
        return token

    @field_validator("admin_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: object) -> object:
        if not isinstance(ids, str):
            return ids
        pieces = re.findall(r"[^\s,，;]+", ids)
        if not all(piece.isdecimal() for piece in pieces):
            raise ValueError("it should list numeric user ids, such as 1234,5678 (see /help)")
        return frozenset(map(int, pieces))

    @field_validator(
        "data_dir", "gender_model", "sentiment_model", "gender_check_file", "sentiment_check_file"
    )
    @classmethod
    def _expand(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @field_validator("secret_key")
    @classmethod
    def _long_enough(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and len(secret.get_secret_value()) < _MIN_SECRET:
            raise ValueError(f"it needs {_MIN_SECRET} or more characters: openssl rand -hex 32")
        return secret

    @field_validator("webhook_secret")
    @classmethod
    def _fits_telegram(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("Telegram allows 1 to 256 of A-Z, a-z, 0-9, _ and -")
        return secret

    @field_validator("proxy")
    @classmethod
    def _known_proxy(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            proxy_url(url.get_secret_value())
        return url

    @model_validator(mode="after")
    def _key_apart_from_data(self) -> Self:
        if not self.secret_key and self.key_file.resolve().is_relative_to(self.data_dir.resolve()):
            raise ValueError(
                f"CAICAI_DATA_DIR would hold the key file {self.key_file}: choose another folder,"
                " or set CAICAI_SECRET_KEY"
            )
        return self

    @property
    def key_file(self) -> Path:
        """Where the key is kept when no setting gives it."""
        return user_config_path("caicai", appauthor=False) / "secret.key"

    @property
    def database(self) -> str:
        """The database's URL."""
        return reveal(self.database_url) or f"sqlite:///{self.data_dir / 'caicai.db'}"

    def secrets(self) -> list[str]:
        """The values that no log may show."""
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]


def reveal(secret: SecretStr | None) -> str | None:
    """A secret's value, if it is set."""
    return secret.get_secret_value() if secret else None


def load_settings() -> Settings:
    """Read the settings. A bad one is named, and its value is not shown."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        if not fault["loc"]:
            raise FatalError(reason) from None
        name = str(fault["loc"][0]).upper()
        name = name if name.startswith("TELEGRAM_") else f"CAICAI_{name}"
        raise FatalError(f"{name} is not valid: {reason[0].lower()}{reason[1:]}") from None
    except (OSError, UnicodeError) as error:
        raise FatalError(f"cannot read .env as UTF-8 text ({type(error).__name__})") from None
