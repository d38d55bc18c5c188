class Cell
  attr_reader :coordinate, :ship

  def initialize(coordinate)
    @coordinate = coordinate
    @ship = nil
    @fired_upon = false
  end

  def empty?
    @ship.nil?
  end

  def place_ship(ship)
    @ship = ship
  end

  def fired_upon?
    @fired_upon
  end

  def fire_upon
    @ship.hit if !empty? && !fired_upon?
    @fired_upon = true
  end

  def result
    return :miss if empty?

    @ship.sunk? ? :sunk : :hit
  end

  def render(reveal = false)
    return { miss: "M", hit: "H", sunk: "X" }[result] if fired_upon?

    reveal && !empty? ? "S" : "."
  end
end
