"""What browsers are told to allow."""

from flask import Blueprint, Response, request

from sinir.web.assets import build, import_map_hash

POLICY = (
    "default-src 'self'; script-src 'self' 'sha256-{}'; img-src 'self' data: blob:; "
    "object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'"
)
FRAMED = "pages.embedded"
SHOWN_ON_OTHER_SITES = (FRAMED, "shares.preview", "shares.qr_code")

blueprint = Blueprint("headers", __name__)


@blueprint.after_app_request
def _protect(response: Response) -> Response:
    headers = response.headers
    policy = POLICY.format(import_map_hash())
    headers["Content-Security-Policy"] = policy + ("" if request.endpoint == FRAMED else "; frame-ancestors 'none'")
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"  # A share's address is its secret.
    if request.endpoint not in SHOWN_ON_OTHER_SITES:
        headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.endpoint == "static" and request.args.get("build") == build() and response.status_code < 400:
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    elif "Cache-Control" not in headers:
        response.cache_control.no_store = True  # A revoked link must not live on in a cache.
    return response
