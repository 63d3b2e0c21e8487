"""How the app describes itself to Windows and to macOS."""

import re

from gaussviz.version import __version__
from places import NAME, ROOT

BUNDLE_ID = "org.gaussviz.GaussViz"
_SCENE_TYPE = "org.gaussviz.scene"
_COPYRIGHT = re.search(r"Copyright .*", (ROOT / "LICENSE").read_text(encoding="utf-8"))[0]
_RELEASE = re.match(r"\d+\.\d+\.\d+", __version__)[0]  # neither system takes a suffix such as rc1


def windows_version(program: str):
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, _RELEASE.split(".")), 0)
    strings = {
        "FileDescription": NAME,
        "FileVersion": __version__,
        "InternalName": program,
        "LegalCopyright": _COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": __version__,
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in strings.items()]
    )
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )


def macos_info() -> dict:
    return {
        "CFBundleShortVersionString": _RELEASE,
        "CFBundleVersion": _RELEASE,
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "LSApplicationCategoryType": "public.app-category.education",
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": _COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "GaussViz scene",
                "CFBundleTypeIconFile": "gaussviz.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_SCENE_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _SCENE_TYPE,
                "UTTypeDescription": "GaussViz scene",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": ["gaussviz"],
                    "public.mime-type": ["application/x-gaussviz"],
                },
            }
        ],
    }
