import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.flexible.QuorumVerifier;

/**
 * Asks ZooKeeper's own parser about configurations. Each line of input is a zoo.cfg in Base64, and each
 * line of output is its verdict. The server is number 1, and DATA in a file stands for its data directory.
 */
public class Verdicts {
    public static void main(String[] args) throws Exception {
        Path data = Files.createTempDirectory("verdicts");
        Path myid = Files.writeString(data.resolve("myid"), "1"), file = data.resolve("zoo.cfg");
        for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
            String text = new String(Base64.getDecoder().decode(in.nextLine()), StandardCharsets.ISO_8859_1);
            Files.writeString(file, text.replace("DATA", data.toString()), StandardCharsets.ISO_8859_1);
            System.out.println(verdict(file));
        }
        for (Path path : List.of(myid, file, data)) {
            Files.deleteIfExists(path);
        }
    }

    static String verdict(Path file) {
        QuorumPeerConfig.setStandaloneEnabled(true);
        QuorumPeerConfig config = new QuorumPeerConfig();
        try {
            config.parse(file.toString());
        } catch (Exception e) {
            return "refused";
        }
        if (!config.isDistributed()) {
            return "standalone";
        }
        QuorumVerifier rule = config.getQuorumVerifier();
        List<Long> voters = new ArrayList<>(new TreeSet<>(rule.getVotingMembers().keySet()));
        // One digit for each subset of the voters: 1 if it is a quorum.
        StringBuilder quorums = new StringBuilder();
        for (int subset = 0; subset < 1 << voters.size(); subset++) {
            Set<Long> ids = new HashSet<>();
            for (int i = 0; i < voters.size(); i++) {
                if ((subset >> i & 1) == 1) {
                    ids.add(voters.get(i));
                }
            }
            quorums.append(rule.containsQuorum(ids) ? 1 : 0);
        }
        return String.format("voters %s observers %s ticks %d %d %d quorums %s", voters,
            new TreeSet<>(rule.getObservingMembers().keySet()), config.getTickTime(), config.getInitLimit(),
            config.getSyncLimit(), quorums).replace(",", "");
    }
}
