// Package store keeps everything that matters in Postgres. It is the only importer of pgx.
//
// It holds SQL, and leaves rules to others. Where a change depends on a rule, such as whether a contest has
// started, the store reads the facts inside the transaction and asks package contest or package access. It
// never asks who may do a thing: the services under site have done that before they call.
//
// Seven choices stay in SQL, since they are made over many rows: the result of the latest job is the one that
// counts, and one with a star is a solve (results.go); bestFirst picks a user's best, and notBySetter keeps a
// problem's setters off the practice board (practice.go); a bundled version is published as soon as it is
// built (builds.go); an imported problem is matched with those imported before (imports.go); and lists leave
// out the results of a sealed contest (sealed.go).
//
// A query's columns are matched to a struct's fields by name. A statement with more than a few
// parameters names them. What is stored as JSON has types of its own, in documents.go.
//
// # Locks
//
// Every lock but that of presence.go is held until its transaction ends. A transaction takes those that it needs
// in this order, and so no two can deadlock.
//
//  1. contestsLock, by whoever changes which problems and versions contests use: saving a contest,
//     publishing, finishing a build, starting or deciding a rejudge, and deleting. It also keeps a problem
//     from going public just as a contest takes it, and orders finalising, reopening, a qualifier's joining and
//     changes to who is in a class. An import of people takes it too.
//  2. resultsLock. Whoever stores one result, override or comment shares it. Applying a rejudge and deleting
//     take it alone, since they change the results of many users, whose locks they do not take. So does a change
//     of teams, which then takes its contest's entrantsLock. Whoever enters someone shares that one.
//  3. A user's lock, whose key is their ID, by whoever adds, admits or finishes their jobs. It makes the
//     counts of their jobs exact, and puts the changes to their best results in order.
//  4. Rows of jobs, submissions, results, problems and users. A job is claimed and swept with SKIP LOCKED,
//     so those wait for nobody.
//  5. A contest's row, to raise its revision, and then the rows of its participants, to stamp them with it.
//     Since the row is held until the commit, revisions become visible in order, and a scoreboard that has
//     read one has missed nothing before it. Every submission and verdict of a contest passes through this
//     row, so it is taken as late as can be.
//  6. The row of practice_board, to raise its revision, and then rows of practice_changes, to stamp users with it
//     in the same way. Last the row of catalogue, to raise its revisions.
//
// A rejudge that moves a contest, and the deletion of one, take its row before they write rows of step 4. That is
// safe, since those rows are either new, or are changed while resultsLock is held alone.
//
// Six more locks each guard one thing, and come first in their transactions: adminLock keeps two admins
// from demoting each other, languagesLock orders workers that register, grantLock orders sites that start
// together, importsLock lets an import see those before it and the site's testlib.h, similarityLock orders
// the starts and ends of searches for copies, and blobsLock is explained in prune.go.
//
// A process that is paused inside a transaction would keep its locks, so Postgres ends a transaction that
// has been idle for five seconds.
package store
