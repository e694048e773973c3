"""Connections, made only to public addresses and to hosts that the user named."""

import socket
import ssl
import time
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

import httpx

from semsieve.errors import InputError
from semsieve.sources.addresses import is_public, origin, origins_meant, shown
from semsieve.sources.failures import FetchError

# A watch runs for months, and hosts move.
_LOOKUP_SECONDS = 300


@dataclass
class _Route:
    transport: httpx.HTTPTransport
    ips: list[str]  # Empty if a proxy makes the connection.
    expires: float


class Routes:
    """Connects to the very IP address that it checked, so a name cannot change its answer in between."""

    def __init__(self) -> None:
        self._named: set[tuple[str, int]] = set()
        self._seen_public: set[str] = set()
        self._routes: dict[tuple[str, str, int], _Route] = {}

    def allow(self, url: httpx.URL) -> None:
        """Let this host and port be private."""
        self._named |= origins_meant(url)

    def send(self, request: httpx.Request) -> httpx.Response:
        route = self._route(request.url)
        if not route.ips:
            return route.transport.handle_request(request)
        extensions = {**request.extensions, "sni_hostname": origin(request.url)[0]}
        untried = route.ips.copy()
        while True:
            ip = untried.pop(0)
            pinned = httpx.Request(
                "GET", request.url.copy_with(host=ip), headers=request.headers, extensions=extensions
            )
            try:
                response = route.transport.handle_request(pinned)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if not untried:
                    raise
            else:
                route.ips.sort(key=ip.__ne__)
                return response

    def close(self) -> None:
        for route in list(self._routes.values()):
            route.transport.close()

    def _route(self, url: httpx.URL) -> _Route:
        # A pool for each name: one that is keyed by IP address would reuse a connection certified for another name.
        key = (url.scheme, *origin(url))
        route = self._routes.get(key)
        if route is None or route.expires < time.monotonic():
            proxy = _proxy_for(url)
            # Behind a proxy, a name may be known to the proxy alone.
            ips = [] if proxy and origin(url) in self._named else self._permitted(url)
            transport = route.transport if route else self._transport(url, proxy)
            route = self._routes[key] = _Route(transport, [] if proxy else ips, time.monotonic() + _LOOKUP_SECONDS)
        return route

    def _permitted(self, url: httpx.URL) -> list[str]:
        host, port = origin(url)
        try:
            ips = look_up(host, port)
        except (OSError, UnicodeError):
            reason = f"there is no host called {url.host}; check its spelling and your connection"
            raise FetchError(shown(url), reason, is_passing=True) from None
        if public := list(filter(is_public, ips)):
            self._seen_public.add(host)
            return public
        # Whoever named a public site did not name what its owner points the name at later.
        if (host, port) in self._named and host not in self._seen_public:
            return ips
        raise FetchError(shown(url), "this is a private address that you did not name; if you trust it, name it")

    def _transport(self, url: httpx.URL, proxy: str | None) -> httpx.HTTPTransport:
        # Loading the certificates takes longer than a plain request. An empty context trusts no one.
        context = self._certificates if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            return httpx.HTTPTransport(verify=context, proxy=proxy)
        except (ImportError, ValueError, httpx.InvalidURL):
            remedy = f"set {url.scheme.upper()}_PROXY to an http:// proxy, or for socks5:// install socksio"
            raise InputError(f"the proxy {shown(proxy or '')} cannot be used; {remedy}") from None

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        try:
            return httpx.create_ssl_context()
        except OSError as error:
            raise InputError(f"SSL_CERT_FILE cannot be read ({error.strerror}); name a PEM file, or unset it") from None


def look_up(host: str, port: int) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or _is_this_machine(url.host) or proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
