"""`make translations`: brings each .po file up to date with the source, and compiles it."""

from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).parent.parent
CATALOGUES = sorted((ROOT / "resources" / "translations").glob("*/LC_MESSAGES/gaussviz.po"))


def source_messages():
    template = Catalog()
    for file, _line, message, _comments, _context in extract.extract_from_dir(ROOT / "gaussviz"):
        template.add(message, locations=[(file, None)])
    return template


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


if __name__ == "__main__":
    for path in CATALOGUES:
        catalogue = read(path)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalogue)
        for message in catalogue:
            if not message.string or not all(message.string):
                print(f"{catalogue.locale} lacks: {message.id!r}")
