ActionMailer::Base.perform_deliveries = false
Setting.notified_events = []
admin = User.find_by_login('admin')
admin.update!(password: 'Tracker-2024', must_change_passwd: false, firstname: 'Olivia', lastname: 'Grant')
User.current = admin
people = ['Pavel Horak', 'Aisha Bello', 'Liam Walsh', 'Sofia Rossi'].map do |name|
  first, last = name.split
  User.create!(login: first.downcase, firstname: first, lastname: last, mail: "#{first.downcase}@example.org")
end
project, = ['Warehouse App', 'Customer Portal', 'Office Move', 'Payroll Upgrade'].map do |name|
  Project.create!(name: name, identifier: name.parameterize, description: "All work on the #{name.downcase}.")
end
people.each_with_index { |user, at| Member.create!(project: project, user: user, roles: [Role.givable[at % 3]]) }
versions = %w[1.0 1.1].map { |name| Version.create!(project: project, name: name) }
[
  'Scanner beeps twice for one parcel', 'Print labels in batches', 'Cannot sign in on the handheld',
  'Stock count goes negative', 'Show the shelf on the pick list', 'Train the night shift',
  'Returns are missing from the report', 'Dark theme for the loading dock'
].each_with_index do |subject, at|
  issue = Issue.create!(
    project: project, tracker: Tracker.sorted[at % 3], subject: subject, author: admin, assigned_to: people[at % 4],
    description: 'Reported by the team in Rotterdam.', priority: IssuePriority.all[at % 4], done_ratio: at * 10,
    status: IssueStatus.sorted[at % 2], fixed_version: versions[at % 2], due_date: Date.today + 3 * at + 2
  )
  TimeEntry.create!(issue: issue, user: people[at % 4], hours: 1 + at / 2.0, spent_on: Date.today - at,
                    activity: TimeEntryActivity.all[at % 2], comments: %w[Analysis Fix Review][at % 3])
end
