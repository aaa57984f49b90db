def pack(source: str, target: str) -> None:
    """The file source names things to pack, one on each line. Write a checklist
    to the file target: each thing once, in the order in which it first comes,
    as a line such as "[ ] towel". Leave out empty lines.

    >>> pack("beach.txt", "checklist.txt")
    """
    things = []
    with open(source, encoding="utf-8") as file:
        for line in file:
            thing = line.strip()
            if thing and thing not in things:
                things.append(thing)
    with open(target, "w", encoding="utf-8") as file:
        for thing in things:
            file.write(f"[ ] {thing}\n")
