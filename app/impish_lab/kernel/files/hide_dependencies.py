"""Filters `cargo metadata` for the kernel's type analyser, so that impish seems to have no dependencies.

None of their types is in impish's API, and expanding their macros would take half of the set-up cell's time.
"""

import json
import sys


def main() -> None:
    metadata = json.load(sys.stdin)
    ours = {package["id"] for package in metadata["packages"] if package["name"] == "impish"}
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    for name in ours:
        nodes[name].update(deps=[], dependencies=[])
    # It analyses every package that is listed, in use or not.
    in_use = list(metadata["workspace_members"])
    for name in in_use:
        in_use.extend(set(nodes[name]["dependencies"]) - set(in_use))
    metadata["packages"] = [package for package in metadata["packages"] if package["id"] in in_use]
    metadata["resolve"]["nodes"] = [nodes[name] for name in in_use]
    print(json.dumps(metadata))


if __name__ == "__main__":
    main()
