# Hands the work to generateSearch.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        self.generateSearch((random.randrange(self.width), random.randrange(self.height)))
