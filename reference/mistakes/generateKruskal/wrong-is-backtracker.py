# Hands the work to generateGrowing with 1.
class Laby:
    def generateKruskal(self):
        self.generateGrowing((0, 0), 1)
