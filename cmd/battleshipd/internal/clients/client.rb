# A Battleship client that fires at random. Make it better in aim.
USAGE = "ruby client.rb SERVER NAME easy [JOIN_CODE]          plays a level
ruby client.rb SERVER NAME TOURNAMENT [JOIN_CODE]    enters a tournament, by its id"
require "erb"
require "json"
require "net/http"
$stdout.sync = true

# Returns the squares of the next volley.
def aim(state)
  tried = state["shots"].select { |shot| shot["by"] == state["you"] }.map { |shot| shot["square"] }
  rows, cols = ("A".."Z").first(state["rules"]["rows"]), (1..state["rules"]["cols"]).to_a
  (rows.product(cols).map(&:join) - tried).sample(state["due"])
end

# Asks until the server answers. A request that is repeated takes effect only once.
def call(method, path, body = nil)
  url = URI($server + path)
  headers = { "Content-Type" => "application/json" }
  headers["Authorization"] = "Bearer #{$token}" if $token
  begin
    response = Net::HTTP.start(url.hostname, url.port, use_ssl: url.scheme == "https") do |http|
      http.send_request(method, url.request_uri, body&.to_json, headers)
    end
    raise response.message if response.code.to_i >= 500 || response.code == "429"
    answer = JSON.parse(response.body)
  rescue StandardError => error
    warn "trying again: #{error}"
    sleep 1
    retry
  end
  return answer if response.is_a?(Net::HTTPSuccess)
  answer["code"] == "over" ? { "phase" => "over" } : abort(answer["detail"])
end

def play(id)
  game = "/v1/games/#{id}"
  state = call("GET", game)
  until state["phase"] == "over"
    if state["fleet"].empty?
      state = call("PUT", "#{game}/fleet?wait=true", { auto: true })
    elsif state["phase"] == "battle" && state["turn"] == state["you"]
      state = call("PUT", "#{game}/moves/#{state["move"]}?wait=true", { squares: aim(state) })
    else
      state = call("GET", "#{game}?after=#{state["version"]}")
    end
  end
  state = call("GET", game)
  puts "#{state["winner"] == state["you"] ? "won" : "lost"} #{$server}/games/#{id}"
end

address, *words = ARGV.map { |arg| arg.dup.force_encoding("UTF-8") }
abort USAGE if words.size < 2
$server = (address.include?("://") ? address : "http://#{address}").chomp("/")
levels = %w[easy medium hard expert]
opponents = levels + call("GET", "/v1/tournaments")["tournaments"].map { |tournament| tournament["id"] }
at = (1...words.size).find { |i| opponents.include?(words[i].downcase) } # a name may have spaces
abort "there is no such tournament or level: use the id that its page shows" unless at
name, opponent, code = words.take(at).join(" "), words[at].downcase, words.drop(at + 1).join(" ")
token_file = ERB::Util.url_encode("#{name}@#{$server}") + ".token" # your password: keep it
unless File.exist?(token_file)
  account = call("POST", "/v1/players", { name: name, code: code })
  File.write(token_file, account["token"], perm: 0o600)
end
$token = File.read(token_file).strip

if levels.include?(opponent)
  play(call("POST", "/v1/games", { rules: "classic", opponent: opponent })["id"])
else
  news = call("POST", "/v1/tournaments/#{opponent}/players")
  puts "entered #{$server}/tournaments/#{opponent}"
  after = 0
  until news["phase"] == "over"
    news = call("GET", "/v1/tournaments/#{opponent}/games?after=#{after}")
    after = news["version"]
    news["games"].each { |id| play(id) }
  end
end
