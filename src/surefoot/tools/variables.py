"""What other people's programs see of our environment."""

import os
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from surefoot.settings.environment import variable

_ORDINARY = {
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG", "LC_ALL", "LC_CTYPE"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
}
# By whole names, since most families (`CARGO_*`, `UV_*`, `npm_config_*`) have a token among them.
_FOR_TOOLCHAINS = """
    LANGUAGE LC_* TERM COLORTERM NO_COLOR FORCE_COLOR COLUMNS LINES CI SOURCE_DATE_EPOCH FTP_PROXY
    XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_DATA_DIRS
    REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO NIX_SSL_CERT_FILE LOCALE_ARCHIVE
    GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL
    CC CXX FC AR LD CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS CPATH C_INCLUDE_PATH
    CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH DYLD_LIBRARY_PATH PKG_CONFIG_PATH SDKROOT
    CMAKE_PREFIX_PATH CMAKE_GENERATOR NIX_CFLAGS_COMPILE NIX_LDFLAGS VCPKG_ROOT
    CUDA_HOME CUDA_PATH CUDA_VISIBLE_DEVICES OMP_NUM_THREADS
    PYTHONPATH PYTHONHOME PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8
    PYTHONIOENCODING PYTHONWARNINGS PYTHONNOUSERSITE VIRTUAL_ENV PYENV_ROOT PYENV_VERSION
    CONDA_PREFIX CONDA_DEFAULT_ENV CONDA_EXE MAMBA_ROOT_PREFIX DJANGO_SETTINGS_MODULE MPLBACKEND
    PYTEST_ADDOPTS PYTEST_PLUGINS PYTEST_DISABLE_PLUGIN_AUTOLOAD HF_ENDPOINT HF_HUB_OFFLINE
    PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_FIND_LINKS PIP_NO_INDEX PIP_TRUSTED_HOST PIP_CERT
    PIP_DEFAULT_TIMEOUT PIP_DISABLE_PIP_VERSION_CHECK PIP_CACHE_DIR
    UV_INDEX UV_INDEX_URL UV_DEFAULT_INDEX UV_EXTRA_INDEX_URL UV_FIND_LINKS UV_NATIVE_TLS UV_PYTHON
    UV_OFFLINE UV_FROZEN UV_NO_SYNC UV_LINK_MODE UV_PROJECT_ENVIRONMENT UV_CACHE_DIR
    NODE_ENV NODE_PATH NODE_OPTIONS NVM_DIR VOLTA_HOME PNPM_HOME BUN_INSTALL COREPACK_NPM_REGISTRY
    NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE PLAYWRIGHT_BROWSERS_PATH
    GOROOT GOPATH GOBIN GOCACHE GOMODCACHE GOFLAGS GOPROXY GOPRIVATE GONOPROXY GOSUMDB GONOSUMDB
    GOTOOLCHAIN GOOS GOARCH GO111MODULE CGO_ENABLED CGO_CFLAGS CGO_LDFLAGS
    CARGO_HOME CARGO_TARGET_DIR CARGO_BUILD_JOBS CARGO_NET_OFFLINE RUSTUP_HOME RUSTUP_TOOLCHAIN
    RUSTFLAGS RUST_BACKTRACE RUST_LOG
    JAVA_HOME CLASSPATH MAVEN_HOME M2_HOME GRADLE_HOME GRADLE_USER_HOME ANDROID_HOME DOTNET_ROOT
    GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION BUNDLE_PATH PERL5LIB R_LIBS R_LIBS_USER ASDF_DIR
"""
_TOOLCHAIN = re.compile("|".join(_FOR_TOOLCHAINS.replace("*", "[A-Z]+").split()), re.IGNORECASE)
# A proxy's address may lack the scheme.
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@|^[^/\s:@]+:[^/\s]*@")
_QUERY = re.compile(r"(://[^\s?]*)(\?\S*)?")


def ordinary(name: str) -> bool:
    """Whether any program needs it, to find its files and reach the network."""
    return name.upper() in _ORDINARY


def for_commands(environment: Mapping[str, str]) -> dict[str, str]:
    """What toolchains need, with no credentials in a URL, and what the user named, as it is."""
    named = re.split(r"[\s,:]+", variable("PASS_ENV") or "")
    passed = dict[str, str]()
    for name, value in environment.items():
        if any(fnmatchcase(name, glob) for glob in named) and not name.startswith("SUREFOOT_"):
            passed[name] = value
        elif ordinary(name) or _TOOLCHAIN.fullmatch(name):
            passed[name] = _QUERY.sub(r"\1", _CREDENTIALS.sub("", value))
    return passed


def with_virtualenv(environment: Mapping[str, str], workspace: Path) -> dict[str, str]:
    """As if the workspace's own `.venv` or `venv` had been activated, where it has one."""
    for venv in (workspace / ".venv", workspace / "venv"):
        if os.access(venv / "bin", os.X_OK):
            path = f"{venv / 'bin'}{os.pathsep}{environment.get('PATH', os.defpath)}"
            return {**environment, "PATH": path, "VIRTUAL_ENV": str(venv)}
    return dict(environment)
