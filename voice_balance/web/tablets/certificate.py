"""The certificate that this computer makes for itself. Browsers warn of it, since nobody vouches for it."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voice_balance.errors import UserError
from voice_balance.files import write_whole

FILE_NAME = "tablets.pem"
# Apple's systems refuse a certificate that lasts more than 825 days, or lacks the two extensions below.
LIFE = timedelta(days=800)
SLACK = timedelta(days=2)


def certificate_for(folder: Path, addresses: Sequence[str]) -> Path:
    """A file with the key and the certificate. It is kept while it fits, so that tablets don't warn anew."""
    path, wanted = folder / FILE_NAME, set(map(IPv4Address, addresses))
    if not _fits(path, wanted):
        try:
            write_whole(path, _new(sorted(wanted)))
            path.chmod(0o600)
        except OSError:
            raise UserError("room", "no_certificate", path=str(path)) from None
    return path


def _fits(path: Path, addresses: set[IPv4Address]) -> bool:
    try:
        data = path.read_bytes()
        key, kept = serialization.load_pem_private_key(data, None), x509.load_pem_x509_certificate(data)
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, TypeError, x509.ExtensionNotFound):
        return False
    is_current = kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - SLACK
    is_ours = key.public_key() == kept.public_key()
    return is_current and is_ours and addresses <= set(names.get_values_for_type(x509.IPAddress))


def _new(addresses: Sequence[IPv4Address]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Voice Balance")])
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now - SLACK, now + LIFE
        )
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
