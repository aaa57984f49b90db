# Stops both loops one short, to stay on the board.
# Diagnoses: why.last_row_left_out
class Laby:
    def countEdges(self):
        count = 0
        for x in range(self.width - 1):
            for y in range(self.height - 1):
                if self.edge((x, y), 0):
                    count += 1
                if self.edge((x, y), 1):
                    count += 1
        return count
