"""Sample packages. Nothing here needs Odoo."""

import base64
import io
import zipfile

BODY = "# Mileage\n\nMultiply the distance by the rate in references/rates.md.\n\n---\n\nRound to whole forints.\n"
FILES = {
    "references/rates.md": b"The rate is 47 a kilometre.\r\n",
    "scripts/total.py": b"import sys\nprint(int(open(sys.argv[1]).read()) * 47)\n",
    "assets/logo.png": b"\x89PNG\r\n\x1a\n\0\xff",
    "assets/.keep": b"",
    "examples/inner/SKILL.md": b"---\nname: inner\ndescription: An example.\n---\nInner.\n",
}


def skill_md(name="mileage-claims", description="Work out a mileage claim.", body=BODY, more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}".encode()


def skill_files(folder="mileage-claims/", **options):
    return {folder + path: data for path, data in {"SKILL.md": skill_md(**options), **FILES}.items()}


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()


def encoded_zip(files):
    return base64.b64encode(zip_of(files)).decode()


def files_in(encoded):
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(encoded))) as archive:
        return {path: archive.read(path) for path in archive.namelist()}
