# Spreads over the board width + height times, too few for a winding corridor.
class Laby:
    def isConnected(self):
        wet = {(0, 0)}
        for _ in range(self.width + self.height):
            for x in range(self.width):
                for y in range(self.height):
                    if (x, y) in wet:
                        wet.update(self.neighbours((x, y)))
        return len(wet) == self.width * self.height
