class Playlist:
    """Songs that are played in turn. After the last comes the first again.

    >>> songs = Playlist()
    >>> songs.add("Rain")
    >>> songs.add("Sun")
    >>> songs.play(), songs.play(), songs.play()
    ('Rain', 'Sun', 'Rain')
    >>> len(songs)
    2
    """

    def __init__(self) -> None:
        """Make an empty playlist."""
        self._songs: list[str] = []
        self._played = 0

    def add(self, title: str) -> None:
        """Put the song at the end, unless it is in the list already."""
        if title not in self._songs:
            self._songs.append(title)

    def play(self) -> str | None:
        """Return the song after the one that was played last, or the first if there
        is no such song. Return None if the list is empty.
        """
        if not self._songs:
            return None
        if self._played == len(self._songs):
            self._played = 0
        self._played += 1
        return self._songs[self._played - 1]

    def __len__(self) -> int:
        """Return the number of songs."""
        return len(self._songs)
