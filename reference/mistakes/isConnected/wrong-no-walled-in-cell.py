# Takes a maze for connected if no cell is walled in.
# Diagnoses: why.none_walled_in
class Laby:
    def isConnected(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        return len(cells) == 1 or all(self.neighbours(c) for c in cells)
