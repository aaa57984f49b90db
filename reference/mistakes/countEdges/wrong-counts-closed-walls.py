# Counts the closed walls instead of the open ones.
# Diagnoses: why.walls_counted
class Laby:
    def countEdges(self):
        count = 0
        for x in range(self.width):
            for y in range(self.height):
                if x + 1 < self.width and not self.edge((x, y), 0):
                    count += 1
                if y + 1 < self.height and not self.edge((x, y), 1):
                    count += 1
        return count
