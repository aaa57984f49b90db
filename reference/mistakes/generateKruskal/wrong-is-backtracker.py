# Hands the work to generateGrowing with 1.
# Diagnoses: generate.cause.wall_without_chance, generate.cause.walls_in_order
class Laby:
    def generateKruskal(self):
        self.generateGrowing((0, 0), 1)
