"""The manual must lead somewhere: links.py FOLDER [--paths].

Every link in the Markdown pages of FOLDER and FOLDER/docs must reach a file, and a heading if it names one. With --paths,
FOLDER is the source tree, and so every path that a page names in one of the tree's folders must exist too.
"""

import re
import sys
from pathlib import Path

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
LINK = re.compile(r"\]\(([^)#]*)(?:#([^)]*))?\)")
SOURCE_FOLDERS = "bench|codegen|docs|driver|examples|frontend|include|ir|make|packaging|runtime|sema|support|tests|tools"
SOURCE_PATH = re.compile(rf"(?<![\w/.-])(?:{SOURCE_FOLDERS})/[\w/.-]*[\w/]")
MADE_BY_THE_READER = re.compile(r"[Ss]ave this as `([^`]*)`")


def anchors_of(page):
    """A heading's anchor is its text in lower case, without punctuation, and with a hyphen for each space."""
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    for path, anchor in LINK.findall(CODE_SPAN.sub("", CODE_BLOCK.sub("", page.read_text()))):
        if "://" in path:
            continue
        target = page.parent / path if path else page
        if not target.exists():
            yield f"the link to {path} reaches no file"
        elif anchor and anchor not in anchors_of(target):
            yield f"{target.name} has no heading #{anchor}"


def missing_paths(page, root):
    text = page.read_text()
    for path in sorted(set(SOURCE_PATH.findall(text)) - set(MADE_BY_THE_READER.findall(text))):
        if not (root / path).exists():
            yield f"there is no {path}"


def main():
    root = Path(sys.argv[1])
    faults = []
    for page in [root / "README.md", root / "CHANGELOG.md", *sorted(root.glob("docs/*.md"))]:
        faults += [f"{page}: {fault}" for fault in dead_links(page)]
        if "--paths" in sys.argv:
            faults += [f"{page}: {fault}" for fault in missing_paths(page, root)]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main())
