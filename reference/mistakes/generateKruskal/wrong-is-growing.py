# Hands the work to generateGrowing with 0.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        self.generateGrowing((random.randrange(self.width), random.randrange(self.height)), 0)
