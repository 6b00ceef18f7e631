format: 1
name: Moles
about: A crew goes on five jobs, but some of it are moles who know each other. Three jobs done or three spoilt decide it.
players: 5..7

assumptions:
  - There is no talk, so all that players have to go on is the votes and the jobs.
  - Five teams voted down in a row win the game for the moles.
  - With seven players, the fourth job takes two Spanners to spoil.

attributes:
  side: [Crew, Mole]

cards:
  - {name: Crew, side: Crew, copies: 4 if seats > 5 else 3, in: badges, about: You want three jobs done.}
  - {name: Mole, side: Mole, copies: 3 if seats == 7 else 2, in: badges, about: You want three jobs spoilt.}
  - {name: Effort, in: kit, about: Helps the job along.}
  - {name: Spanner, in: kit, about: Spoils the job. Only a mole may play it.}

zones:
  badges: {seen_by: nobody, about: "The badges, before they are dealt."}
  job: {seen_by: nobody, about: "The cards played to this job, shuffled before they are shown."}
  unplayed: {seen_by: nobody, about: The cards that the team held back.}
  badge: {per: player, seen_by: owner, about: Which side you are on.}
  kit:
    about: Your Effort and your Spanner. You get both back after each job.
    per: player
    seen_by: owner
    ordered: false

variables:
  done: {start: 0, about: Jobs that went well. Three win for the crew.}
  spoilt: {start: 0, about: Jobs that were spoilt. Three win for the moles.}
  refusals: {start: 0, about: Teams voted down in a row. Five win for the moles.}
  on_team: {per: player, start: false, about: You are on the team for this job.}
  approves: {per: player, start: false, about: You voted for the last team.}
  # lint: allow unused-variable
  suspicion: {per: player, start: 0, shown: nobody, about: The spoilt jobs that this player was on.}

define:
  is_mole(p): p.badge.top.side == Mole
  job_number: done + spoilt + 1
  team_size:
    about: >
      The five jobs take 2, 3, 2, 3 and 3 with five players; 2, 3, 4, 3 and 4 with six; and 2, 3, 3, 4 and 4 with
      seven.
    is: ([2, 3, 2, 3, 3] if seats == 5 else [2, 3, 4, 3, 4] if seats == 6 else [2, 3, 3, 4, 4])[job_number]
  team:
    about: The players whom the leader has picked for this job.
    is: p for p in players if p.on_team
  spanners_needed: 2 if seats == 7 and job_number == 4 else 1

show:
  team size: {is: team_size, when: done < 3 and spoilt < 3, about: How many go on this job.}
  spoilt jobs: {per: player, is: suspicion, when: suspicion > 0, about: The spoilt jobs that this player was on.}
  approves: {per: player, is: approves, when: phase != voting}

phases:
  setup:
    about: Everyone looks at their badge, and the moles see each other's.
    do: |
      shuffle badges
      deal 1 from badges to each badge
      for p in players:
        reveal (q.badge.top for q in players if is_mole(q) and is_mole(p)) to p
    next: gathering

  gathering:
    about: The player whose turn it is leads, and starts on a new team.
    do: |
      for p in players:
        p.on_team = false
    next: picking

  picking:
    about: You are the leader. Pick the team for the next job, one player at a time.
    actions:
      pick:
        about: Put a player on the team. You may pick yourself.
        label: Put {member} on the team
        choose:
          member: {from: p for p in players if not p.on_team, why_not: "{member} is on the team already."}
        do: member.on_team = true
    next:
      - voting if count(team) == team_size

  voting:
    about: Vote on the team. It goes if more than half approve.
    together: players
    actions:
      approve: {about: Send this team., label: Approve the team, do: approves = true}
      reject: {about: Ask the next leader for another., label: Reject the team, do: approves = false}
    next:
      - working if 2 * count(p.approves for p in players) > seats
      - refused

  refused:
    about: The team stays at home, and the next player becomes leader.
    do: |
      refusals += 1
      pass turn
    next: gathering

  working:
    about: You are on the team. Play a card face down.
    together: team
    actions:
      play:
        about: Help the job along or, as a mole, spoil it.
        choose:
          card: kit
        when: {is: card == "Effort" or is_mole(me), why_not: Only a mole may spoil a job.}
        do: |
          move card to job
          move kit to unplayed
    next: reporting

  reporting:
    about: >
      The cards played are shuffled and shown. A Spanner spoils the job. The team takes its cards back, and the next
      player becomes leader.
    do: |
      shuffle job
      shuffle unplayed
      flip job + unplayed
      let is_spoilt = count(c == "Spanner" for c in job) >= spanners_needed
      say "Spanners in the works: {count(c == 'Spanner' for c in job)}"
      pause "The job is over"
      for p in team:
        p.suspicion += 1 if is_spoilt else 0
        move first(c for c in job + unplayed if c == "Effort") to p.kit
        move first(c for c in job + unplayed if c == "Spanner") to p.kit
      spoilt += 1 if is_spoilt else 0
      done += 0 if is_spoilt else 1
      refusals = 0
      pass turn
    next: gathering

win:
  - about: The moles win when three jobs are spoilt, or five teams in a row are voted down.
    when: spoilt == 3 or refusals == 5
    who: is_mole(me)
  - about: The crew wins when three jobs are done.
    when: done == 3
    who: not is_mole(me)

role: badge.top.side

payoff: 1 if me in winners else -1

goal: spoilt - done if is_mole(me) else done - spoilt

invariants:
  - count(team) <= team_size
  - all(p.kit.size == 2 for p in players)

examples:
  - name: A team needs more than half of the votes
    given: {phase: picking, P1.badge: [Crew], P2.badge: [Mole], P3.badge: [Crew], P4.badge: [Mole], P5.badge: [Crew]}
    steps:
      - move: [pick P1, pick P2, approve, approve, reject, reject, reject]
      - expect: refusals == 1 and team is empty
      - asked: P2

  - name: Only a mole may spoil a job, and the third wins for all the moles
    given:
      {phase: picking, spoilt: 2, P1.badge: [Crew], P2.badge: [Mole], P3.badge: [Crew], P4.badge: [Mole], P5.badge: [Crew]}
    steps:
      - move: [pick P1, pick P2, approve, approve, approve, reject, reject]
      - moves: [play Effort]
      - move: [play Effort, play Spanner]
      - winners: [P2, P4]
