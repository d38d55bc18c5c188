require_relative "cell"

class Board
  attr_reader :cells, :size

  def initialize(size = 4)
    @size = size
    @cells = {}
    letters.product(numbers).each do |letter, number|
      @cells["#{letter}#{number}"] = Cell.new("#{letter}#{number}")
    end
  end

  def letters
    ("A".."Z").first(@size)
  end

  def numbers
    (1..@size).to_a
  end

  def valid_coordinate?(coordinate)
    @cells.key?(coordinate)
  end

  def valid_placement?(ship, coordinates)
    return false if coordinates.length != ship.length
    return false unless coordinates.all? { |c| valid_coordinate?(c) && @cells[c].empty? }

    rows = coordinates.map { |c| c[0].ord }
    columns = coordinates.map { |c| c[1..].to_i }
    same?(rows) && consecutive?(columns) || same?(columns) && consecutive?(rows)
  end

  def place(ship, coordinates)
    return false unless valid_placement?(ship, coordinates)

    coordinates.each { |c| @cells[c].place_ship(ship) }
    true
  end

  def ships
    @cells.values.map(&:ship).compact.uniq
  end

  def all_sunk?
    ships.length > 0 && ships.all?(&:sunk?)
  end

  def untried
    @cells.keys.select { |c| !@cells[c].fired_upon? }
  end

  def neighbours(coordinate)
    row = coordinate[0].ord
    column = coordinate[1..].to_i
    around = [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]]
    around.map { |r, c| "#{r.chr}#{c}" }.select { |c| valid_coordinate?(c) }
  end

  def render(reveal = false)
    rows = letters.map do |letter|
      "#{letter} #{numbers.map { |n| @cells["#{letter}#{n}"].render(reveal) }.join(' ')}\n"
    end
    "  #{numbers.join(' ')}\n#{rows.join}"
  end

  private

  def same?(values)
    values.uniq.length == 1
  end

  def consecutive?(values)
    values.each_cons(2).all? { |a, b| b == a + 1 }
  end
end
