require_relative "lib/game"

Game.new.start
